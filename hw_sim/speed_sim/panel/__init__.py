"""The whole cabinet in a window: screen, clickable bouncing buttons and lit strip."""

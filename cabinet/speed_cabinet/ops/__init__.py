"""Looking after a cabinet: the kiosk, its installer and the builder's tools."""

from speed_sim.cli import main

raise SystemExit(main())

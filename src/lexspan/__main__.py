from lexspan.cli.main import main

raise SystemExit(main())

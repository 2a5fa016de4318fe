from standards_crosswalk.cli import main

raise SystemExit(main())

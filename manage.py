#!/usr/bin/env python
from tabletop.cli import main

if __name__ == "__main__":
    main()

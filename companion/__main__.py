import sys

from perceptron_proofs.cli import main

if __name__ == "__main__":
    sys.exit(main())

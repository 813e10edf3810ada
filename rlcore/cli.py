"""The `mctd-lab` command: `streamlit run` on the lab, with any further arguments passed on."""

import os
import sys
from pathlib import Path

from streamlit.web import cli


def main() -> None:
    package = Path(__file__).parent
    # A wheel carries the site inside the package. A checkout has it beside the package.
    site = package / "site" if (package / "site").is_dir() else package.parent
    # As a variable, this gives way to a --server.address argument.
    os.environ.setdefault("STREAMLIT_SERVER_ADDRESS", "127.0.0.1")
    cli.main(["run", str(site / "app.py"), *sys.argv[1:]], prog_name="streamlit")


if __name__ == "__main__":
    main()

"""Sets up .venv, and builds the sample vault into public/."""

import shutil
import subprocess

from environment import ROOT, prepare

if __name__ == "__main__":
    prepare(".")
    subprocess.run([shutil.which("vaultsync") or "vaultsync", "build", "vault"], cwd=ROOT, check=True)

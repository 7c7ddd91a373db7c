#!/usr/bin/env bash
# Runs once, as root, while Gradescope builds the image. The system's Python is left as it is.
set -euo pipefail
umask 022
root="${AUTOGRADER_ROOT:-/autograder}"
# Learners' code must read the libraries, so they live outside the root, which it cannot enter.
runtime="$root-runtime"
python="$runtime/venv/bin/python"

if [ ! -x "$python" ]; then
    if ! python3 -m pip --version || ! ldconfig -p | grep libseccomp.so.2; then
        apt-get update
        DEBIAN_FRONTEND=noninteractive apt-get install --yes python3-pip libseccomp2
    fi
    python3 -m pip install --no-cache-dir --target "$runtime/uv" 'uv>=0.14,<1'
    export UV_NO_CACHE=1 UV_PYTHON_INSTALL_DIR="$runtime/python"
    "$runtime/uv/bin/uv" venv --no-project --python '@PYTHON@' "$runtime/venv"
    # Set TORCH_BACKEND to nothing where a mirror of your own serves a CPU build.
    backend="${TORCH_BACKEND-cpu}"
    "$runtime/uv/bin/uv" pip install --python "$python" --compile-bytecode \
        ${backend:+--torch-backend "$backend"} --requirements "$root/source/requirements.txt"
fi

# Better a failed build than a class graded by a broken one.
chmod 700 "$root"
cd "$root/source"
"$python" -Esm embedgrade.integrations.gradescope.run "$root" --try-solutions

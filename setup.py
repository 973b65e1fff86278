"""Has CMake build the extension module. Options for it may be given in CMAKE_ARGS."""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pybind11
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

ROOT = Path(__file__).resolve().parent


class BuildWithCMake(build_ext):
    def build_extension(self, ext: Extension) -> None:
        folder = ROOT / "build-wheel"
        options = [
            "-DQUOD_PROGRAMS=OFF",
            "-DQUOD_PYTHON=ON",
            f"-DPython_EXECUTABLE={sys.executable}",
            f"-Dpybind11_DIR={pybind11.get_cmake_dir()}",
            *shlex.split(os.environ.get("CMAKE_ARGS", "")),
        ]
        subprocess.run(["cmake", "--fresh", "-S", ROOT, "-B", folder, *options], check=True)
        jobs = os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL", str(os.cpu_count() or 1))
        subprocess.run(["cmake", "--build", folder, "--target", "quod_python", "--parallel", jobs], check=True)
        target = Path(self.get_ext_fullpath(ext.name))
        self.mkpath(str(target.parent))
        self.copy_file(str(folder / "python" / "quod" / target.name), str(target))
        # The notices of the libraries that are compiled in.
        for package in ("libabsl-dev", "libcadical-dev", "libhowardhinnant-date-dev", "libhwy-dev", "pybind11-dev"):
            if (notice := Path("/usr/share/doc", package, "copyright")).exists():
                self.copy_file(str(notice), str(target.with_name(f"NOTICE.{package}")))


setup(
    version=re.findall(r"project\(quod VERSION (\S+)", (ROOT / "CMakeLists.txt").read_text(encoding="utf-8"))[0],
    ext_modules=[Extension("quod._core", sources=[])],
    cmdclass={"build_ext": BuildWithCMake},
    options={"build": {"build_base": "build-wheel/setuptools"}},
)

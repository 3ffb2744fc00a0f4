"""Builds the Cython extensions. All other settings are in pyproject.toml."""

import os

from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import CCompilerError, ExecError, PlatformError

NO_COMPILER = """lexspan could not compile its splitter: {cause}
The build needs a C compiler and Python's headers:
  Debian, Ubuntu: apt install build-essential python3-dev
  macOS:          xcode-select --install
  Windows:        Microsoft C++ Build Tools"""


class ExplainedBuild(build_ext):
    def run(self) -> None:
        try:
            super().run()
        except (CCompilerError, ExecError, PlatformError) as cause:
            raise SystemExit(NO_COMPILER.format(cause=cause)) from cause


# Without contraction into fused multiply-adds, a seed trains the same model on every processor.
flags = [] if os.name == "nt" else ["-O3", "-g0", "-fno-math-errno", "-ffp-contract=off"]

setup(
    cmdclass={"build_ext": ExplainedBuild},
    ext_modules=cythonize(
        [Extension("*", ["src/lexspan/**/*.pyx"], extra_compile_args=flags)],
        build_dir="build/cython",
        include_path=["src"],
        compiler_directives={"boundscheck": False, "cdivision": True},
    ),
)

"""Configures lit. CMake writes the paths into lit.site.cfg.py in the build folder, which loads this file."""

import os
from pathlib import Path

import lit.formats

config.name = "inclint"
config.test_format = lit.formats.ShTest(execute_external=False)
config.suffixes = [".test"]
config.excludes = ["Inputs"]
config.test_source_root = str(Path(__file__).parent)

config.substitutions.append(("%python", config.python))
config.substitutions.append(("%root", str(Path(__file__).parents[2])))
# `%exits 2 inclint ...` passes only with that exit status, where `not` takes any but 0.
config.substitutions.append(("%exits", """sh -c '"$@"; test $? -eq $0'"""))

config.environment["PATH"] = os.pathsep.join([config.inclint_folder, config.llvm_folder, os.environ["PATH"]])
# Neither the developer's dbt profiles nor their git settings may reach a test.
config.environment["HOME"] = config.test_exec_root
config.environment["GIT_CONFIG_NOSYSTEM"] = "1"
config.environment["GIT_CEILING_DIRECTORIES"] = config.test_exec_root
for role in ("AUTHOR", "COMMITTER"):
    config.environment[f"GIT_{role}_NAME"] = "test"
    config.environment[f"GIT_{role}_EMAIL"] = "test@example.com"
# A sanitizer's report must not pass for the status 1 of a finding.
for sanitizer in ("ASAN", "UBSAN", "TSAN"):
    config.environment[f"{sanitizer}_OPTIONS"] = "abort_on_error=1:halt_on_error=1"
if "-fsanitize=" in config.compiler_flags:
    config.available_features.add("sanitized")
if "-fsanitize=thread" in config.compiler_flags:
    config.available_features.add("tsan")

"""Reports the first syntax error in the file that is named, and prints whether it may suit another version."""

import re
import sys
import traceback

# Each pattern finds syntax that the version beside it was the first to have.
NEWER_SYNTAX = [
    ((3, 10), r"^(match |with \()| as \w+,$"),
    ((3, 11), r"^except ?\*"),
    ((3, 12), r"""\b[fF]['"].*\{|^type |^(def|class) \w+\["""),
    ((3, 14), r"""\bt['"]|^except .*,"""),
    ((3, 15), r"^lazy "),
]


def is_for_another_version(error: SyntaxError, source: bytes) -> bool:
    code = re.sub(b"#.*", b"", source)
    # Python 2 takes `print(text)` too, so a file that has both forms may be sound there.
    is_python_2 = "Missing parentheses" in error.msg or b"raw_input" in code
    line = re.sub(" # .*", "", error.text or "").strip()
    needed = [version for version, pattern in NEWER_SYNTAX if re.search(pattern, line)]
    if error.msg.startswith("f-string"):
        needed.append((3, 12))
    return is_python_2 or any(sys.version_info < version for version in needed)


with open(sys.argv[1], "rb") as file:
    text = file.read()
try:
    compile(text, sys.argv[1], "exec")
except SyntaxError as found:
    # Text in an encoding that Python can't read is the editor's doing, and shows when the file is run.
    if "codec can't decode" not in found.msg and "null bytes" not in found.msg:
        sys.stderr.writelines(traceback.format_exception_only(type(found), found))
        print("another version" if is_for_another_version(found, text) else "no version")
        sys.exit(1)
except (ValueError, RecursionError, MemoryError):
    pass

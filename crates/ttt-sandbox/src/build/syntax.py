"""Reports the first syntax error in the file that is named, and prints whether it may suit another version."""

import sys
import traceback


def is_for_another_version(error: SyntaxError, source: bytes) -> bool:
    line = (error.text or "").lstrip()
    is_python_2 = ("Missing parentheses" in error.msg and b"print(" not in source) or b"raw_input" in source
    needs_3_10 = line.startswith("match ")
    has_f_string = error.msg.startswith("f-string") or ("{" in line and ('f"' in line or "f'" in line))
    needs_3_12 = has_f_string or line.startswith("type ") or (line.startswith(("def ", "class ")) and "](" in line)
    needed = (3, 12) if needs_3_12 else (3, 10) if needs_3_10 else (3, 0)
    return is_python_2 or sys.version_info < needed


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

"""A browser that only prints its address, and where it was told to look for libraries."""

import ctypes
import os
import shlex
import sys

BROWSER = shlex.join([sys.executable, __file__, "%s"])  # for the variable of that name

if __name__ == "__main__":
    libraries = ctypes.create_unicode_buffer(os.getenv("LD_LIBRARY_PATH", ""), 10_000)
    if sys.platform == "win32":
        ctypes.windll.kernel32.GetDllDirectoryW(len(libraries), libraries)
    print(f"Opened {sys.argv[1]} with {libraries.value!a}")

"""The system calls that a sandboxed program may not make, as a filter for the kernel.

They are the parts of the kernel that no bot needs, and that most ways out of a sandbox have gone
through. Flatpak and Docker refuse much the same. A refused call fails with an error, since
runtimes try some of them and do without.

The filter is a classic BPF program: a list of instructions that load a word of the call's
description, skip ahead on a comparison, or return a verdict.
"""

import errno
import functools
import os
import struct
import sys

_ARCHITECTURES = (0xC000003E, 0xC00000B7, 0x40000003)
"""The kernel's names for x86-64, arm64 and 32-bit x86. A call has a number for each, if any."""
_Numbers = tuple[int | None, int | None, int | None]

_REFUSED: dict[str, _Numbers] = {
    # Keyrings, which are shared with the host
    "add_key": (248, 217, 286),
    "request_key": (249, 218, 287),
    "keyctl": (250, 219, 288),
    # Running code in the kernel, or watching it
    "bpf": (321, 280, 357),
    "perf_event_open": (298, 241, 336),
    "io_uring_setup": (425, 425, 425),
    "io_uring_enter": (426, 426, 426),
    "io_uring_register": (427, 427, 427),
    "userfaultfd": (323, 282, 374),
    "fanotify_init": (300, 262, 338),
    "syslog": (103, 116, 103),
    # Mounts and namespaces
    "mount": (165, 40, 21),
    "umount2": (166, 39, 52),
    "pivot_root": (155, 41, 217),
    "chroot": (161, 51, 61),
    "unshare": (272, 97, 310),
    "setns": (308, 268, 346),
    "open_tree": (428, 428, 428),
    "move_mount": (429, 429, 429),
    "fsopen": (430, 430, 430),
    "fsconfig": (431, 431, 431),
    "fsmount": (432, 432, 432),
    "fspick": (433, 433, 433),
    "mount_setattr": (442, 442, 442),
    "open_by_handle_at": (304, 265, 342),
    # Reaching into another process
    "ptrace": (101, 117, 26),
    "process_vm_readv": (310, 270, 347),
    "process_vm_writev": (311, 271, 348),
    "kcmp": (312, 272, 349),
    "pidfd_getfd": (438, 438, 438),
    "process_madvise": (440, 440, 440),
    "ioprio_set": (251, 30, 289),
    # Queues that outlive a program
    "mq_open": (240, 180, 277),
    # Placing memory
    "mbind": (237, 235, 274),
    "get_mempolicy": (239, 236, 275),
    "set_mempolicy": (238, 237, 276),
    "migrate_pages": (256, 238, 294),
    "move_pages": (279, 239, 317),
    # Running the machine, and relics
    "init_module": (175, 105, 128),
    "finit_module": (313, 273, 350),
    "delete_module": (176, 106, 129),
    "kexec_load": (246, 104, 283),
    "kexec_file_load": (320, 294, None),
    "acct": (163, 89, 51),
    "quotactl": (179, 60, 131),
    "quotactl_fd": (443, 443, 443),
    "modify_ldt": (154, None, 123),
    "uselib": (134, None, 86),
}
_ABSENT: dict[str, _Numbers] = {"clone3": (435, 435, 435), "socketcall": (None, None, 102)}
"""A filter can't see their arguments. Told that there is no `clone3`, a C library uses `clone`."""
_NEWEST = 462
"""Later calls, and all of the x32 ones, are absent too, as on an older kernel."""

# These are judged by their first argument.
_CLONE, _SOCKET, _PRLIMIT = (56, 220, 120), (41, 198, 359), (302, 261, 340)
_NEW_USER_NAMESPACE = 0x10000000
_FAMILIES = (1, 2, 10, 16)
"""Unix, IPv4, IPv6 and netlink sockets stay in the sandbox. A vsock, for one, would not."""
_KEEPER = 1
"""The sandbox's first process, which a program could kill by lowering its limits."""

_LOAD, _EQUALS, _EXCEEDS, _HAS_BITS, _RETURN = 0x20, 0x15, 0x25, 0x45, 0x06
_NUMBER, _ARCHITECTURE, _FIRST_ARGUMENT = 0, 4, 16
_ALLOW, _FAIL = 0x7FFF0000, 0x00050000

_Code = list[bytes]


def is_supported() -> bool:
    """A 32-bit system may run on a 64-bit kernel, as Raspberry Pi OS does."""
    return os.uname().machine in ("x86_64", "aarch64") and sys.maxsize > 2**32


@functools.cache
def program() -> bytes:
    code = [_instruction(_LOAD, _ARCHITECTURE)]
    for column, architecture in enumerate(_ARCHITECTURES):
        code += _when(_EQUALS, architecture, _rules(column))
    return b"".join(code + _fail(errno.ENOSYS))


def _rules(column: int) -> _Code:
    """For one architecture."""
    allow, refuse = [_instruction(_RETURN, _ALLOW)], _fail(errno.EPERM)
    code = [_instruction(_LOAD, _NUMBER), *_when(_EXCEEDS, _NEWEST, _fail(errno.ENOSYS))]
    for calls, verdict in ((_REFUSED, refuse), (_ABSENT, _fail(errno.ENOSYS))):
        for numbers in calls.values():
            if (number := numbers[column]) is not None:
                code += _when(_EQUALS, number, verdict)
    known_family = [step for family in _FAMILIES for step in _when(_EQUALS, family, allow)]
    for numbers, test in (
        (_CLONE, _when(_HAS_BITS, _NEW_USER_NAMESPACE, refuse) + allow),
        (_SOCKET, known_family + _fail(errno.EAFNOSUPPORT)),
        (_PRLIMIT, _when(_EQUALS, _KEEPER, refuse) + allow),
    ):
        code += _when(_EQUALS, numbers[column], [_instruction(_LOAD, _FIRST_ARGUMENT), *test])
    return code + allow


def _when(comparison: int, value: int, then: _Code) -> _Code:
    """`then` runs if the loaded word compares so with `value`, and must end in a verdict."""
    return [_instruction(comparison, value, skip_if_false=len(then)), *then]


def _fail(error: int) -> _Code:
    return [_instruction(_RETURN, _FAIL | error)]


def _instruction(operation: int, value: int, skip_if_false: int = 0) -> bytes:
    return struct.pack("HBBI", operation, 0, skip_if_false, value)

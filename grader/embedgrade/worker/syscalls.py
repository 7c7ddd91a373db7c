"""The system calls that a confined worker may make, as a seccomp filter.

Whatever is not listed fails with EPERM: sockets, exec, fork, chown, ptrace, mounts, io_uring,
shared memory, changes of priority or limits, and every call added to Linux later.
"""

import errno
import fcntl
import os
import termios

import pyseccomp as seccomp
from pyseccomp import ALLOW, EQ, LE, MASKED_EQ, Arg

_ALLOWED = """
    read write readv writev pread64 pwrite64 lseek close dup dup2 dup3 pipe pipe2 ftruncate fsync
    stat lstat fstat newfstatat statx access faccessat faccessat2 readlink readlinkat getdents64
    fdatasync umask getcwd chdir mkdir mkdirat rmdir unlink unlinkat rename renameat renameat2
    brk mmap munmap mremap mprotect futex rseq set_robust_list sched_yield sched_getaffinity getcpu
    rt_sigaction rt_sigprocmask rt_sigreturn rt_sigtimedwait sigaltstack restart_syscall
    alarm setitimer pause nanosleep clock_nanosleep poll ppoll select pselect6
    clock_gettime clock_getres gettimeofday time times getrusage getrlimit getrandom uname sysinfo
    getpid gettid getppid getuid geteuid getgid getegid exit exit_group
"""
# Landlock does not cover these, and shutil's copies need them: they succeed and do nothing.
_IGNORED = "chmod fchmod fchmodat utimensat listxattr"
_CLONE_THREAD = 0x10000
_MADV_DONTNEED = 4


class Filter:
    def __init__(self) -> None:
        self._filter = seccomp.SyscallFilter(seccomp.ERRNO(errno.EPERM))
        for name in _ALLOWED.split():
            self._allow(name)
        for name in _IGNORED.split():
            self._filter.add_rule(seccomp.ERRNO(0), name)
        self._allow("clone", Arg(0, MASKED_EQ, _CLONE_THREAD, _CLONE_THREAD))
        # Its flags cannot be filtered; on ENOSYS the C library turns to clone.
        self._filter.add_rule(seccomp.ERRNO(errno.ENOSYS), "clone3")
        self._allow("madvise", Arg(2, LE, _MADV_DONTNEED))
        self._allow("prlimit64", Arg(0, EQ, 0), Arg(2, EQ, 0))  # to read, not to set
        self._allow("fcntl", Arg(1, LE, fcntl.F_SETFL))  # no locks, leases or signals
        self._allow("fcntl", Arg(1, EQ, fcntl.F_DUPFD_CLOEXEC))
        self._allow("ioctl", Arg(1, EQ, termios.FIOCLEX))
        for name, flags in (("open", 1), ("openat", 2)):
            # Before Linux 6.2, Landlock lets O_TRUNC empty a file that is opened only to read.
            self._allow(name, Arg(flags, MASKED_EQ, os.O_TRUNC, 0))
            self._allow(name, Arg(flags, MASKED_EQ, os.O_ACCMODE, os.O_WRONLY))
            self._allow(name, Arg(flags, MASKED_EQ, os.O_ACCMODE, os.O_RDWR))

    def apply(self) -> None:
        for name in ("kill", "tgkill"):
            self._allow(name, Arg(0, EQ, os.getpid()))
        self._filter.load()

    def _allow(self, name: str, *conditions: Arg) -> None:
        self._filter.add_rule(ALLOW, name, *conditions)

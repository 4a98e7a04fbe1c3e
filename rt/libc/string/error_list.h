// The name and the text of every error number. Programs print these, so they are glibc's.
//
// The list exists only while compiling. A table of pointers would need a relocation for each entry
// at start-up, so `ErrorTable` packs one column of it into an array of characters.
#pragma once

#include <asm/errno.h>

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace bobbin::string {

struct ErrorEntry {
  int number;
  std::string_view name, text;
};

#define BOBBIN_ERROR(name, text) \
  ErrorEntry { name, #name, text }
inline constexpr ErrorEntry kErrors[] = {
    BOBBIN_ERROR(0, "Success"),
    BOBBIN_ERROR(EPERM, "Operation not permitted"),
    BOBBIN_ERROR(ENOENT, "No such file or directory"),
    BOBBIN_ERROR(ESRCH, "No such process"),
    BOBBIN_ERROR(EINTR, "Interrupted system call"),
    BOBBIN_ERROR(EIO, "Input/output error"),
    BOBBIN_ERROR(ENXIO, "No such device or address"),
    BOBBIN_ERROR(E2BIG, "Argument list too long"),
    BOBBIN_ERROR(ENOEXEC, "Exec format error"),
    BOBBIN_ERROR(EBADF, "Bad file descriptor"),
    BOBBIN_ERROR(ECHILD, "No child processes"),
    BOBBIN_ERROR(EAGAIN, "Resource temporarily unavailable"),
    BOBBIN_ERROR(ENOMEM, "Cannot allocate memory"),
    BOBBIN_ERROR(EACCES, "Permission denied"),
    BOBBIN_ERROR(EFAULT, "Bad address"),
    BOBBIN_ERROR(ENOTBLK, "Block device required"),
    BOBBIN_ERROR(EBUSY, "Device or resource busy"),
    BOBBIN_ERROR(EEXIST, "File exists"),
    BOBBIN_ERROR(EXDEV, "Invalid cross-device link"),
    BOBBIN_ERROR(ENODEV, "No such device"),
    BOBBIN_ERROR(ENOTDIR, "Not a directory"),
    BOBBIN_ERROR(EISDIR, "Is a directory"),
    BOBBIN_ERROR(EINVAL, "Invalid argument"),
    BOBBIN_ERROR(ENFILE, "Too many open files in system"),
    BOBBIN_ERROR(EMFILE, "Too many open files"),
    BOBBIN_ERROR(ENOTTY, "Inappropriate ioctl for device"),
    BOBBIN_ERROR(ETXTBSY, "Text file busy"),
    BOBBIN_ERROR(EFBIG, "File too large"),
    BOBBIN_ERROR(ENOSPC, "No space left on device"),
    BOBBIN_ERROR(ESPIPE, "Illegal seek"),
    BOBBIN_ERROR(EROFS, "Read-only file system"),
    BOBBIN_ERROR(EMLINK, "Too many links"),
    BOBBIN_ERROR(EPIPE, "Broken pipe"),
    BOBBIN_ERROR(EDOM, "Numerical argument out of domain"),
    BOBBIN_ERROR(ERANGE, "Numerical result out of range"),
    BOBBIN_ERROR(EDEADLK, "Resource deadlock avoided"),
    BOBBIN_ERROR(ENAMETOOLONG, "File name too long"),
    BOBBIN_ERROR(ENOLCK, "No locks available"),
    BOBBIN_ERROR(ENOSYS, "Function not implemented"),
    BOBBIN_ERROR(ENOTEMPTY, "Directory not empty"),
    BOBBIN_ERROR(ELOOP, "Too many levels of symbolic links"),
    BOBBIN_ERROR(ENOMSG, "No message of desired type"),
    BOBBIN_ERROR(EIDRM, "Identifier removed"),
    BOBBIN_ERROR(ECHRNG, "Channel number out of range"),
    BOBBIN_ERROR(EL2NSYNC, "Level 2 not synchronized"),
    BOBBIN_ERROR(EL3HLT, "Level 3 halted"),
    BOBBIN_ERROR(EL3RST, "Level 3 reset"),
    BOBBIN_ERROR(ELNRNG, "Link number out of range"),
    BOBBIN_ERROR(EUNATCH, "Protocol driver not attached"),
    BOBBIN_ERROR(ENOCSI, "No CSI structure available"),
    BOBBIN_ERROR(EL2HLT, "Level 2 halted"),
    BOBBIN_ERROR(EBADE, "Invalid exchange"),
    BOBBIN_ERROR(EBADR, "Invalid request descriptor"),
    BOBBIN_ERROR(EXFULL, "Exchange full"),
    BOBBIN_ERROR(ENOANO, "No anode"),
    BOBBIN_ERROR(EBADRQC, "Invalid request code"),
    BOBBIN_ERROR(EBADSLT, "Invalid slot"),
    BOBBIN_ERROR(EBFONT, "Bad font file format"),
    BOBBIN_ERROR(ENOSTR, "Device not a stream"),
    BOBBIN_ERROR(ENODATA, "No data available"),
    BOBBIN_ERROR(ETIME, "Timer expired"),
    BOBBIN_ERROR(ENOSR, "Out of streams resources"),
    BOBBIN_ERROR(ENONET, "Machine is not on the network"),
    BOBBIN_ERROR(ENOPKG, "Package not installed"),
    BOBBIN_ERROR(EREMOTE, "Object is remote"),
    BOBBIN_ERROR(ENOLINK, "Link has been severed"),
    BOBBIN_ERROR(EADV, "Advertise error"),
    BOBBIN_ERROR(ESRMNT, "Srmount error"),
    BOBBIN_ERROR(ECOMM, "Communication error on send"),
    BOBBIN_ERROR(EPROTO, "Protocol error"),
    BOBBIN_ERROR(EMULTIHOP, "Multihop attempted"),
    BOBBIN_ERROR(EDOTDOT, "RFS specific error"),
    BOBBIN_ERROR(EBADMSG, "Bad message"),
    BOBBIN_ERROR(EOVERFLOW, "Value too large for defined data type"),
    BOBBIN_ERROR(ENOTUNIQ, "Name not unique on network"),
    BOBBIN_ERROR(EBADFD, "File descriptor in bad state"),
    BOBBIN_ERROR(EREMCHG, "Remote address changed"),
    BOBBIN_ERROR(ELIBACC, "Can not access a needed shared library"),
    BOBBIN_ERROR(ELIBBAD, "Accessing a corrupted shared library"),
    BOBBIN_ERROR(ELIBSCN, ".lib section in a.out corrupted"),
    BOBBIN_ERROR(ELIBMAX, "Attempting to link in too many shared libraries"),
    BOBBIN_ERROR(ELIBEXEC, "Cannot exec a shared library directly"),
    BOBBIN_ERROR(EILSEQ, "Invalid or incomplete multibyte or wide character"),
    BOBBIN_ERROR(ERESTART, "Interrupted system call should be restarted"),
    BOBBIN_ERROR(ESTRPIPE, "Streams pipe error"),
    BOBBIN_ERROR(EUSERS, "Too many users"),
    BOBBIN_ERROR(ENOTSOCK, "Socket operation on non-socket"),
    BOBBIN_ERROR(EDESTADDRREQ, "Destination address required"),
    BOBBIN_ERROR(EMSGSIZE, "Message too long"),
    BOBBIN_ERROR(EPROTOTYPE, "Protocol wrong type for socket"),
    BOBBIN_ERROR(ENOPROTOOPT, "Protocol not available"),
    BOBBIN_ERROR(EPROTONOSUPPORT, "Protocol not supported"),
    BOBBIN_ERROR(ESOCKTNOSUPPORT, "Socket type not supported"),
    BOBBIN_ERROR(EOPNOTSUPP, "Operation not supported"),
    BOBBIN_ERROR(EPFNOSUPPORT, "Protocol family not supported"),
    BOBBIN_ERROR(EAFNOSUPPORT, "Address family not supported by protocol"),
    BOBBIN_ERROR(EADDRINUSE, "Address already in use"),
    BOBBIN_ERROR(EADDRNOTAVAIL, "Cannot assign requested address"),
    BOBBIN_ERROR(ENETDOWN, "Network is down"),
    BOBBIN_ERROR(ENETUNREACH, "Network is unreachable"),
    BOBBIN_ERROR(ENETRESET, "Network dropped connection on reset"),
    BOBBIN_ERROR(ECONNABORTED, "Software caused connection abort"),
    BOBBIN_ERROR(ECONNRESET, "Connection reset by peer"),
    BOBBIN_ERROR(ENOBUFS, "No buffer space available"),
    BOBBIN_ERROR(EISCONN, "Transport endpoint is already connected"),
    BOBBIN_ERROR(ENOTCONN, "Transport endpoint is not connected"),
    BOBBIN_ERROR(ESHUTDOWN, "Cannot send after transport endpoint shutdown"),
    BOBBIN_ERROR(ETOOMANYREFS, "Too many references: cannot splice"),
    BOBBIN_ERROR(ETIMEDOUT, "Connection timed out"),
    BOBBIN_ERROR(ECONNREFUSED, "Connection refused"),
    BOBBIN_ERROR(EHOSTDOWN, "Host is down"),
    BOBBIN_ERROR(EHOSTUNREACH, "No route to host"),
    BOBBIN_ERROR(EALREADY, "Operation already in progress"),
    BOBBIN_ERROR(EINPROGRESS, "Operation now in progress"),
    BOBBIN_ERROR(ESTALE, "Stale file handle"),
    BOBBIN_ERROR(EUCLEAN, "Structure needs cleaning"),
    BOBBIN_ERROR(ENOTNAM, "Not a XENIX named type file"),
    BOBBIN_ERROR(ENAVAIL, "No XENIX semaphores available"),
    BOBBIN_ERROR(EISNAM, "Is a named type file"),
    BOBBIN_ERROR(EREMOTEIO, "Remote I/O error"),
    BOBBIN_ERROR(EDQUOT, "Disk quota exceeded"),
    BOBBIN_ERROR(ENOMEDIUM, "No medium found"),
    BOBBIN_ERROR(EMEDIUMTYPE, "Wrong medium type"),
    BOBBIN_ERROR(ECANCELED, "Operation canceled"),
    BOBBIN_ERROR(ENOKEY, "Required key not available"),
    BOBBIN_ERROR(EKEYEXPIRED, "Key has expired"),
    BOBBIN_ERROR(EKEYREVOKED, "Key has been revoked"),
    BOBBIN_ERROR(EKEYREJECTED, "Key was rejected by service"),
    BOBBIN_ERROR(EOWNERDEAD, "Owner died"),
    BOBBIN_ERROR(ENOTRECOVERABLE, "State not recoverable"),
    BOBBIN_ERROR(ERFKILL, "Operation not possible due to RF-kill"),
    BOBBIN_ERROR(EHWPOISON, "Memory page has hardware error"),
    BOBBIN_ERROR(EDEADLOCK, "File locking deadlock error"),  // mostly another name for EDEADLK
};
#undef BOBBIN_ERROR

template <std::string_view ErrorEntry::* kColumn>
class ErrorTable {
 public:
  consteval ErrorTable() {
    std::uint16_t used = 1;
    for (const ErrorEntry& entry : kErrors) {
      if (starts_[entry.number] != 0) continue;
      starts_[entry.number] = used;
      for (const char letter : entry.*kColumn) letters_[used++] = letter;
      ++used;
    }
  }

  // Null for a number that is no error.
  const char* find(int number) const {
    if (number < 0 || number > EHWPOISON || starts_[number] == 0) return nullptr;
    return letters_ + starts_[number];
  }

 private:
  static constexpr std::size_t kLetters = [] {
    std::size_t count = 1;
    for (const ErrorEntry& entry : kErrors) count += (entry.*kColumn).size() + 1;
    return count;
  }();

  std::uint16_t starts_[EHWPOISON + 1] = {};
  char letters_[kLetters] = {};
};

// Room for the text of a number that is no error.
class UnknownError {
 public:
  const char* describe(int number) {
    char* first = letters_ + sizeof letters_ - 1;
    const auto bits = static_cast<unsigned>(number);
    for (unsigned rest = number < 0 ? -bits : bits; rest != 0; rest /= 10) {
      *--first = static_cast<char>('0' + rest % 10);
    }
    if (number < 0) *--first = '-';
    first -= kPrefix.size();
    kPrefix.copy(first, kPrefix.size());
    return first;
  }

 private:
  static constexpr std::string_view kPrefix = "Unknown error ";
  char letters_[kPrefix.size() + sizeof "-2147483648"] = {};
};

}  // namespace bobbin::string

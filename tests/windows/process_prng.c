/* Wine 8 has no bcryptprimitives.dll, from which Rust's standard library takes random bytes.
 * Built under that name, this file supplies the one function that is needed. */

#include <windows.h>

BOOLEAN NTAPI SystemFunction036(PVOID buffer, ULONG length);

__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE buffer, SIZE_T length) {
    return SystemFunction036(buffer, (ULONG)length);
}

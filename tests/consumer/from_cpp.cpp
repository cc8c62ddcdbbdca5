// Every public header compiles as C++, and both libraries link.
#include <prover.h>
#include <verifier.h>
#include <wezk/unstable.h>
#include <wezk/wezk.h>

#include <cstdio>
#include <cstring>

int main()
{
    unsigned long long size = 0;
    groth16_proof_size(&size);
    bool refused = groth16_verify("{}", "[]", "{}", nullptr, 0) == VERIFIER_ERROR;
    if (size < 810 || !refused || std::strcmp(wezk_version(), WEZK_VERSION) != 0) return 1;
    std::puts("OK");
}

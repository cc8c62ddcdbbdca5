/* Sums and differences of four or six words on aarch64. Compilers move the carry out of the flags
 * and back at every word, which takes several instructions for one. For limbs.h alone. */
#ifndef WZ_FIELD_CHAINS_AARCH64_H
#define WZ_FIELD_CHAINS_AARCH64_H

#define WZ_LINK(op, i) op " %[t" #i "], %[t" #i "], %[b" #i "]\n\t"
#define WZ_LINKS_4(first, next) WZ_LINK(first, 0) WZ_LINK(next, 1) WZ_LINK(next, 2) WZ_LINK(next, 3)
#define WZ_LINKS_6(first, next) WZ_LINKS_4(first, next) WZ_LINK(next, 4) WZ_LINK(next, 5)
#define WZ_TOTALS_4 [t0] "+&r"(t[0]), [t1] "+&r"(t[1]), [t2] "+&r"(t[2]), [t3] "+&r"(t[3])
#define WZ_TOTALS_6 WZ_TOTALS_4, [t4] "+&r"(t[4]), [t5] "+&r"(t[5])
#define WZ_TERMS_4 [b0] "r"(b[0]), [b1] "r"(b[1]), [b2] "r"(b[2]), [b3] "r"(b[3])
#define WZ_TERMS_6 WZ_TERMS_4, [b4] "r"(b[4]), [b5] "r"(b[5])

/* out = a + b or a - b; returns the carry or the borrow. A borrow clears the carry flag. */
WZ_INLINE bool wz_chain(unsigned n, bool subtract, uint64_t *out, const uint64_t *a,
                        const uint64_t *b)
{
    uint64_t t[6];
    bool over;
    WZ_UNROLL
    for (unsigned i = 0; i < n; i++) t[i] = a[i];
    /* NOLINTBEGIN(bugprone-branch-clone): it takes all assembly for the same. */
    if (n == 4 && subtract)
        __asm__(WZ_LINKS_4("subs", "sbcs") : WZ_TOTALS_4, "=@cccc"(over) : WZ_TERMS_4);
    else if (n == 4)
        __asm__(WZ_LINKS_4("adds", "adcs") : WZ_TOTALS_4, "=@cccs"(over) : WZ_TERMS_4);
    else if (subtract)
        __asm__(WZ_LINKS_6("subs", "sbcs") : WZ_TOTALS_6, "=@cccc"(over) : WZ_TERMS_6);
    else
        __asm__(WZ_LINKS_6("adds", "adcs") : WZ_TOTALS_6, "=@cccs"(over) : WZ_TERMS_6);
    /* NOLINTEND(bugprone-branch-clone) */
    WZ_UNROLL
    for (unsigned i = 0; i < n; i++) out[i] = t[i];
    return over;
}

#endif

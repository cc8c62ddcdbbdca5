/* All of wezk's stable interface. core.h states the conventions. */
#ifndef WEZK_WEZK_H
#define WEZK_WEZK_H

#include "buffer.h"
#include "ceremony.h"
#include "circuit.h"
#include "core.h"
#include "curve.h"
#include "fft.h"
#include "groth16.h"
#include "hemera.h"
#include "msm.h"
#include "ntt.h"
#include "tower.h"
#include "witness.h"
#include "zkey.h"

#endif

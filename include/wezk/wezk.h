/* All of wezk's stable interface. core.h states the conventions. */
#ifndef WEZK_WEZK_H
#define WEZK_WEZK_H

#include "buffer.h"
#include "core.h"
#include "curve.h"
#include "hemera.h"

#endif

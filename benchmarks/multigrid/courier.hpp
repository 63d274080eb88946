// The former name of this header, for users' families.
#pragma once

#include "multigrid/exchange_runner.hpp"

#pragma once

#include "support/descriptor.h"

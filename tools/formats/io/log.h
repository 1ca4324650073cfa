#include "authoring/log.h"

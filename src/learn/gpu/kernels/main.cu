// Every kernel. zeka writes sizes.h when it compiles them, so that both sides agree on the shapes and the arguments.
#include "sizes.h"

#include "adam.h"
#include "probe.h"
#include "selfplay.h"

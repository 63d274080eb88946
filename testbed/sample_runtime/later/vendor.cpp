#include <shmem.h>

#include <cstring>

void shmem_info_get_name(char* name) { std::strcpy(name, "sampleshmem"); }

#ifndef FORMAT_CRC_H
#define FORMAT_CRC_H

#include <stddef.h>
#include <stdint.h>

/* CRC-32C (Castagnoli), with the processor's instruction where it has one. */
uint32_t pt_crc(const void *bytes, size_t length);
uint32_t pt_crc_portable(const void *bytes, size_t length);

#endif

// The body of an `assembly` record. Fingerprints are nearly all of a baseline, so each is one JSON string:
// the little-endian numbers below, padded with zeros, in Z85 (five characters for four bytes).
//
//     6 x u64   the hashes of AssemblyPrint
//     u24       the number of types, and for each one
//         4 x u48   the hashes of TypePrint
//         u24       the number of its methods, and for each one a u32 key and a u48 body
//     u32       the size of the names
//     ...       the names, as a raw deflate stream
#pragma once

#include "fingerprint/fingerprint.h"

namespace testtrace {

std::string pack_fingerprint(const Fingerprint& print);

/// Throws Error if it is malformed.
Fingerprint unpack_fingerprint(std::string_view body);

}  // namespace testtrace

// WebCrypto cannot hash a stream. Naming the one export here lets a bundler leave out the library's other hashes.
export { createSHA256 } from 'hash-wasm';

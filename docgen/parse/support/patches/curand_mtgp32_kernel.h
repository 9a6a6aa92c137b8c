/* clang's own CUDA headers include this, which a toolkit may lack. */

package io.zferry.format.columnar;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdCompressCtx;
import io.zferry.text.ByteSink;

/** Zstandard frames, from a native library. */
public final class Zstandard implements Compression {
  private final ZstdCompressCtx fullSearch = new ZstdCompressCtx().setLevel(1);

  /** Zstandard's levels below 1 give up entropy coding, which is what digits shrink by. */
  private final ZstdCompressCtx briefSearch =
      new ZstdCompressCtx().setLevel(1).setHashLog(6).setMinMatch(7);

  @Override
  public void compress(byte[] from, int start, int length, boolean brief, ByteSink to) {
    ZstdCompressCtx zstd = brief ? briefSearch : fullSearch;
    int bound = (int) Zstd.compressBound(length);
    to.resize(zstd.compressByteArray(to.reserve(bound), 0, bound, from, start, length));
  }

  @Override
  public void release() {
    fullSearch.close();
    briefSearch.close();
  }
}

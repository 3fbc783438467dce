package io.zferry.convert;

import io.zferry.batch.Column;

/** Turns a source's column into one of the type that a layout gives it, for one thread. */
public interface Converter {
  /** The column in its new type. A value that does not convert is NULL, and is reported. */
  Column convert(Column column, ConversionErrors errors);
}

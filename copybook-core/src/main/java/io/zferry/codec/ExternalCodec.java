package io.zferry.codec;

import io.zferry.batch.Words;
import io.zferry.layout.Storage;
import io.zferry.schema.ColumnType;
import org.jspecify.annotations.Nullable;

/** An exact number in Db2's EXTERNAL form. */
final class ExternalCodec extends NumberCodec {
  private final Storage.External storage;
  private final Characters characters;
  private final ExternalText reader = new ExternalText(false);
  private final byte[] text;

  ExternalCodec(Storage.External storage, int length, ColumnType type) {
    super(length, storage.scale(), type);
    this.storage = storage;
    characters = new Characters(storage.page());
    text = new byte[Math.max(length, DecimalText.ROOM) + Words.SLACK];
  }

  @Override
  NumberStatus parse(byte[] data, int at, Int128 into) {
    if (characters.leadingSpaces(data, at, length) == length || Words.isUnset(data, at, length)) {
      return NumberStatus.EMPTY;
    }
    for (int i = 0; i < length; i++) {
      text[i] = (byte) Math.min(characters.at(data, at, i), Byte.MAX_VALUE);
    }
    return reader.parse(
            text, 0, length, storage.digits(), storage.scale(), storage.impliesPoint(), into)
        ? NumberStatus.VALUE
        : NumberStatus.NOT_EXTERNAL;
  }

  @Override
  @Nullable EncodeError format(Int128 size, boolean minus, byte[] data, int at) {
    text[0] = '-';
    int start = minus ? 0 : 1;
    int end = DecimalText.print(size.high(), size.low(), storage.scale(), text, 1);
    if (end - start > length
        || !reader.parse(text, start, end, storage.digits(), storage.scale(), false, size)) {
      return EncodeError.OUT_OF_RANGE;
    }
    formatNull(data, at);
    for (int i = start; i < end; i++) {
      characters.put(data, at, i - start, (char) text[i]);
    }
    return null;
  }

  @Override
  boolean formatNull(byte[] data, int at) {
    characters.fill(data, at, length, ' ');
    return true;
  }
}

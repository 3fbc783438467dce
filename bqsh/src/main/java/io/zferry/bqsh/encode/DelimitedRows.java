package io.zferry.bqsh.encode;

import io.zferry.error.ZferryException;
import io.zferry.layout.CodePage;
import io.zferry.run.table.QueryValue;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.CharsetEncoder;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;

/** {@code --vartext}: values joined by bars, with no quoting. A line is never truncated. */
public final class DelimitedRows implements RowWriter {
  private final CodePage page;
  private final CharsetEncoder encoder;
  private final byte[] record;
  private final OutputStream out;
  private long rows;

  public DelimitedRows(CodePage page, int lrecl, OutputStream out) {
    this.page = page;
    this.out = out;
    encoder = page.charset().newEncoder();
    record = new byte[lrecl];
  }

  @Override
  public void columns(List<String> names) {}

  @Override
  public void row(List<QueryValue> values) {
    rows++;
    String line =
        values.stream()
            .map(value -> Objects.requireNonNullElse(EncodedRows.text(value), ""))
            .collect(Collectors.joining("|"));
    try {
      ByteBuffer bytes = encoder.encode(CharBuffer.wrap(line));
      if (bytes.limit() > record.length) {
        throw ZferryException.data(
            "row "
                + rows
                + " needs "
                + bytes.limit()
                + " bytes, but a record has "
                + record.length
                + ".");
      }
      Arrays.fill(record, page.space()[0]);
      bytes.get(record, 0, bytes.limit());
      out.write(record);
    } catch (CharacterCodingException lost) {
      throw ZferryException.data(
          "row " + rows + " has a character that " + page.name() + " lacks.");
    } catch (IOException failed) {
      throw new UncheckedIOException(failed);
    }
  }

  @Override
  public long finish() {
    return rows;
  }
}

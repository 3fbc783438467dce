package io.zferry.database.source;

import io.zferry.codec.Int128;
import io.zferry.layout.CodePage;
import java.nio.ByteBuffer;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.List;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyOut;
import org.postgresql.util.ByteConverter;

/**
 * Rows in the binary format of PostgreSQL's COPY. Neither side spells or boxes a value, and the
 * server does not wait between fetches. Each row is a message: a count, then lengths and values.
 */
final class PostgresRows implements Rows {
  /** A signature, flags, and the length of an extension. */
  private static final int HEADER_BYTES = 19;

  private static final long DAYS_TO_2000 = LocalDate.of(2000, 1, 1).toEpochDay();
  private static final long MICROS_A_DAY = 86_400_000_000L;
  private static final int MINUS = 0x4000;
  private static final int[] POWERS = {1, 10, 100, 1000, 10_000};

  private final Connection connection;
  private final CopyOut copy;
  private final ColumnFiller[] fillers;
  private final Int128 number = new Int128();
  private boolean started;

  PostgresRows(Connection connection, String query, List<ColumnFiller> fillers)
      throws SQLException {
    this.connection = connection;
    this.fillers = fillers.toArray(ColumnFiller[]::new);
    copy =
        connection
            .unwrap(PGConnection.class)
            .getCopyAPI()
            .copyOut("COPY (" + query + ") TO STDOUT (FORMAT binary)");
  }

  @Override
  public int read(int row, List<BadRow> bad) throws SQLException {
    byte[] message = copy.readFromCopy();
    int at = started ? 0 : HEADER_BYTES + ByteConverter.int4(message, HEADER_BYTES - Integer.BYTES);
    started = true;
    if (ByteConverter.int2(message, at) < 0) {
      // This takes the server's word that the query has ended well.
      copy.readFromCopy();
      return END;
    }
    at += Short.BYTES;
    for (ColumnFiller filler : fillers) {
      int length = ByteConverter.int4(message, at);
      at += Integer.BYTES;
      if (length < 0) {
        filler.column.setNull(row);
      } else {
        try {
          put(filler, row, message, at, length);
        } catch (BadValue value) {
          filler.column.setNull(row);
          bad.add(new BadRow(row, value));
        }
        at += length;
      }
    }
    return message.length;
  }

  private void put(ColumnFiller filler, int row, byte[] bytes, int at, int length) {
    switch (filler.part.source().family()) {
      case BOOLEAN -> filler.number(row, bytes[at]);
      case INTEGER ->
          filler.number(
              row,
              switch (length) {
                case Short.BYTES -> ByteConverter.int2(bytes, at);
                case Integer.BYTES -> ByteConverter.int4(bytes, at);
                default -> ByteConverter.int8(bytes, at);
              });
      case DECIMAL -> {
        if (!ordinaryDecimal(filler, row, bytes, at)) {
          filler.decimal(row, ByteConverter.numeric(bytes, at, length));
        }
      }
      case REAL -> filler.floating(row, ByteConverter.float4(bytes, at));
      case DOUBLE -> filler.floating(row, ByteConverter.float8(bytes, at));
      case DATE -> {
        long day = DAYS_TO_2000 + ByteConverter.int4(bytes, at);
        filler.dated(row, day, day);
      }
      case TIMESTAMP, INSTANT, OFFSET_TIMESTAMP -> {
        long micros = ByteConverter.int8(bytes, at);
        long day = DAYS_TO_2000 + Math.floorDiv(micros, MICROS_A_DAY);
        filler.dated(row, day, micros + DAYS_TO_2000 * MICROS_A_DAY);
      }
      case BYTES, TEXT, SPELT -> {
        SourceColumn source = filler.part.source();
        CodePage page = source.page();
        if (page == null) {
          filler.slice(row, bytes, at, length);
        } else {
          filler.text(row, Cells.decoded(source, page, ByteBuffer.wrap(bytes, at, length)));
        }
      }
    }
  }

  /**
   * Puts an ordinary numeric that its type holds. It has a count of digits to the base 10,000, the
   * first one's power, a sign, a scale, and the digits.
   */
  private boolean ordinaryDecimal(ColumnFiller filler, int row, byte[] bytes, int at) {
    SourceColumn source = filler.part.source();
    int digits = ByteConverter.int2(bytes, at);
    int sign = ByteConverter.int2(bytes, at + 4);
    // The decimal places of the unscaled value that lie after the first digit.
    int places = 4 * ByteConverter.int2(bytes, at + 2) + source.scale();
    int room = Math.max(0, Math.min(4, source.length() - places));
    if ((sign & ~MINUS) != 0
        || ByteConverter.int2(bytes, at + 6) > source.scale()
        || (digits > 0 && ByteConverter.int2(bytes, at + 8) >= POWERS[room])) {
      return false;
    }
    number.set(0, 0);
    for (int i = 0; places > -4; i++, places -= 4) {
      int digit = i < digits ? ByteConverter.int2(bytes, at + 8 + 2 * i) : 0;
      if (places >= 0) {
        number.append(POWERS[4], digit);
      } else {
        number.append(POWERS[4 + places], digit / POWERS[-places]);
      }
    }
    if (sign == MINUS) {
      number.negate();
    }
    filler.unscaled(row, number.high(), number.low());
    return true;
  }

  /** A copy that is broken off leaves its connection fit for nothing. */
  @Override
  public void close() throws SQLException {
    if (copy.isActive()) {
      connection.abort(Runnable::run);
    }
  }
}

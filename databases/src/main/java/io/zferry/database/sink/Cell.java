package io.zferry.database.sink;

import io.zferry.database.jdbc.SqlDialect;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Types;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;

/** A value that is known to fit its column. */
public sealed interface Cell {
  void bind(PreparedStatement statement, int index, SqlDialect dialect) throws SQLException;

  /** About how many bytes it has. */
  default int size() {
    return Long.BYTES;
  }

  record Null(int type) implements Cell {
    @Override
    public void bind(PreparedStatement statement, int index, SqlDialect dialect)
        throws SQLException {
      // PostgreSQL's driver reports some types as others, which a typed NULL would then not match.
      statement.setNull(index, dialect == SqlDialect.POSTGRESQL ? Types.OTHER : type);
    }
  }

  record Text(String text) implements Cell {
    @Override
    public void bind(PreparedStatement statement, int index, SqlDialect dialect)
        throws SQLException {
      statement.setString(index, text);
    }

    @Override
    public int size() {
      return text.length();
    }
  }

  record Whole(long number) implements Cell {
    @Override
    public void bind(PreparedStatement statement, int index, SqlDialect dialect)
        throws SQLException {
      statement.setLong(index, number);
    }
  }

  /** A value as one driver gave it, which another takes as it is. */
  record Native(Object value) implements Cell {
    @Override
    public void bind(PreparedStatement statement, int index, SqlDialect dialect)
        throws SQLException {
      statement.setObject(index, value);
    }
  }

  record Exact(BigDecimal number) implements Cell {
    @Override
    public void bind(PreparedStatement statement, int index, SqlDialect dialect)
        throws SQLException {
      statement.setBigDecimal(index, number);
    }
  }

  record Floating(double number) implements Cell {
    @Override
    public void bind(PreparedStatement statement, int index, SqlDialect dialect)
        throws SQLException {
      statement.setDouble(index, number);
    }
  }

  record Truth(boolean truth) implements Cell {
    @Override
    public void bind(PreparedStatement statement, int index, SqlDialect dialect)
        throws SQLException {
      statement.setBoolean(index, truth);
    }
  }

  record Bytes(ByteBuffer bytes) implements Cell {
    byte[] array() {
      byte[] all = new byte[size()];
      bytes.get(0, all);
      return all;
    }

    @Override
    public void bind(PreparedStatement statement, int index, SqlDialect dialect)
        throws SQLException {
      statement.setBytes(index, array());
    }

    @Override
    public int size() {
      return bytes.remaining();
    }
  }

  record Date(LocalDate date) implements Cell {
    @Override
    public void bind(PreparedStatement statement, int index, SqlDialect dialect)
        throws SQLException {
      // Db2's drivers differ in their use of java.time, and all of them take text.
      statement.setObject(index, dialect.isDb2() ? date.toString() : date);
    }
  }

  record Time(LocalTime time) implements Cell {
    @Override
    public void bind(PreparedStatement statement, int index, SqlDialect dialect)
        throws SQLException {
      statement.setObject(
          index, dialect.isDb2() ? DateTimeFormatter.ISO_LOCAL_TIME.format(time) : time);
    }
  }

  /** A column with no time zone gets the clock's reading in UTC. */
  record Timestamp(OffsetDateTime time, boolean zoned) implements Cell {
    public LocalDateTime clock() {
      return time.withOffsetSameInstant(ZoneOffset.UTC).toLocalDateTime();
    }

    @Override
    public void bind(PreparedStatement statement, int index, SqlDialect dialect)
        throws SQLException {
      if (zoned) {
        statement.setObject(index, time);
      } else if (dialect.isDb2()) {
        statement.setString(
            index, DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(clock()).replace('T', ' '));
      } else {
        statement.setObject(index, clock());
      }
    }
  }
}

package io.zferry.journal.apply;

import static java.util.Objects.requireNonNull;

import io.zferry.database.jdbc.BitData;
import io.zferry.error.ZferryException;
import io.zferry.journal.entry.Effect;
import io.zferry.journal.entry.JournalEntry;
import io.zferry.journal.landing.TableLayout;
import io.zferry.layout.CodePage;
import io.zferry.layout.Field;
import io.zferry.layout.Item;
import io.zferry.layout.Layout;
import io.zferry.layout.Name;
import io.zferry.layout.Storage;
import io.zferry.options.ReadOptions;
import io.zferry.run.table.Changes;
import io.zferry.schema.ColumnType;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The record that the decoder is given for a row: the row as a snapshot has it, and then what its
 * entry's header says. The layouts of a table's outputs are choices among its fields.
 */
final class RowRecord {
  static final String RECORD_NUMBER = "journal_rrn";
  static final String ORDER = "journal_order";

  private static final Storage SIGNED = new Storage.Binary(0, true);
  private static final Storage UNSIGNED = new Storage.Binary(0, false);
  private static final ColumnType SEQUENCE = ColumnType.decimal(20, 0);

  private final TableLayout table;
  private final List<Field> columns = new ArrayList<>();
  private final List<Field> added = new ArrayList<>();
  private final int imageBytes;
  private final int headerStart;
  private final ByteBuffer bytes;
  private int end;

  /** {@code page} is that of the names in the entries. */
  RowRecord(TableLayout table, CodePage page, BitData bitData) {
    Storage text = new Storage.Text(page);
    this.table = table;
    imageBytes = table.imageBytes();
    headerStart = table.rowBytes();
    end = headerStart - Long.BYTES;
    add(RECORD_NUMBER, Long.BYTES, SIGNED, ColumnType.INTEGER);
    add(ORDER, Long.BYTES, SIGNED, ColumnType.INTEGER);
    add("journal_sequence", Long.BYTES, UNSIGNED, SEQUENCE);
    add("journal_cycle", Long.BYTES, UNSIGNED, SEQUENCE);
    add("journal_time", Long.BYTES, SIGNED, ColumnType.TIMESTAMP);
    add("journal_committed", Long.BYTES, SIGNED, ColumnType.BOOLEAN);
    add("journal_entry", JournalEntry.TYPE_BYTES, text, ColumnType.TEXT);
    add("journal_user", JournalEntry.NAME_BYTES, text, ColumnType.TEXT);
    add("journal_job", JournalEntry.NAME_BYTES, text, ColumnType.TEXT);
    add(Changes.ACTION, Long.BYTES, SIGNED, ColumnType.INTEGER);
    add(Changes.ORDER, Long.BYTES, SIGNED, ColumnType.INTEGER);
    bytes = ByteBuffer.allocate(end);
    List<String> reserved = added.stream().map(field -> field.name().cobol()).toList();
    Layout row =
        new ColumnListParser(reserved, bitData).layout(table, ReadOptions.DEFAULTS).tables().get(0);
    row.items().forEach(item -> columns.add((Field) item));
  }

  private void add(String name, int length, Storage storage, ColumnType type) {
    added.add(new Field(new Name(name, name, name), end, length, storage, type, "", null));
    end += length;
  }

  /** The table's columns, and those added ones whose names pass. */
  Layout layout(Predicate<String> wanted) {
    Stream<Field> more = added.stream().filter(field -> wanted.test(field.name().cobol()));
    return new Layout("row", Stream.<Item>concat(columns.stream(), more).toList());
  }

  /** The columns of the primary key, or none where a merge could not go by them. */
  List<String> key() {
    List<Field> key =
        columns.stream().filter(field -> table.key().contains(field.name().cobol())).toList();
    return key.stream().anyMatch(field -> field.type().equals(ColumnType.DOUBLE))
        ? List.of()
        : key.stream().map(field -> requireNonNull(field.name().column())).toList();
  }

  byte[] bytes() {
    return bytes.array();
  }

  /** Takes the next row of a snapshot, and returns its record number. */
  long read(InputStream snapshot) throws IOException {
    if (snapshot.readNBytes(bytes.array(), 0, headerStart) < headerStart) {
      throw new EOFException();
    }
    return bytes.getLong(headerStart - Long.BYTES);
  }

  /** Takes an entry. Returns whether it has an image; if not, every column is NULL. */
  boolean read(JournalEntry entry, long order, boolean committed) {
    Effect effect = entry.effect();
    ByteBuffer image = effect == Effect.CLEAR ? ByteBuffer.allocate(0) : entry.image();
    boolean bare = !image.hasRemaining() && (effect == Effect.CLEAR || effect == Effect.DELETE);
    Arrays.fill(bytes.array(), (byte) 0);
    Arrays.fill(
        bytes.array(),
        imageBytes,
        imageBytes + columns.size(),
        bare ? TableLayout.NULL : TableLayout.PRESENT);
    if (!bare) {
      putImage(image);
      putIndicators(entry.nullIndicators());
    }
    bytes.position(headerStart - Long.BYTES);
    bytes.putLong(effect == Effect.CLEAR ? 0 : entry.recordNumber()).putLong(order);
    bytes.putLong(entry.sequence()).putLong(entry.cycle()).putLong(entry.micros());
    bytes.putLong(committed ? 1 : 0);
    entry.putNames(bytes);
    return !bare;
  }

  private void putImage(ByteBuffer image) {
    int length = image.remaining();
    Field last = columns.get(columns.size() - 1);
    // The unused room of a varying column at the end may be left off.
    boolean cutAfterText =
        last.storage() instanceof Storage.Varying varying
            && length >= last.offset() + Short.BYTES
            && length
                >= last.offset() + Short.BYTES + varying.width() * image.getChar(last.offset());
    if (length > imageBytes || (length < imageBytes && !cutAfterText)) {
      throw ZferryException.data(
          "its row has " + length + " bytes, but the table's columns take " + imageBytes + ".");
    }
    bytes.position(0).put(image);
  }

  private void putIndicators(ByteBuffer indicators) {
    for (int i = 0; i < Math.min(columns.size(), indicators.limit()); i++) {
      byte indicator = indicators.get(i);
      if (indicator != TableLayout.NULL && indicator != TableLayout.PRESENT) {
        throw ZferryException.data(
            "it has no null indicator for %s.", columns.get(i).name().cobol());
      }
      bytes.put(imageBytes + i, indicator);
    }
  }

  /** Says what a merge does with the row. */
  void act(long action, long order) {
    bytes.putLong(end - 2 * Long.BYTES, action).putLong(end - Long.BYTES, order);
  }

  /** The order of the entry that a record of this layout was made from. */
  long orderOf(byte[] record) {
    return ByteBuffer.wrap(record).getLong(headerStart);
  }

  boolean isDelete(byte[] record) {
    return ByteBuffer.wrap(record).getLong(end - 2 * Long.BYTES) == Changes.DELETE;
  }

  /**
   * Turns a record into the delete of its key. The other columns, which may be bad, become NULL.
   */
  void toDelete(byte[] record, List<String> key) {
    for (int i = 0; i < columns.size(); i++) {
      if (!key.contains(columns.get(i).name().column())) {
        record[imageBytes + i] = TableLayout.NULL;
      }
    }
    ByteBuffer.wrap(record).putLong(end - 2 * Long.BYTES, Changes.DELETE);
  }
}

package io.zferry.read;

import io.zferry.decode.Router;
import io.zferry.layout.CodePage;
import io.zferry.layout.DatasetLayout.Carry;
import io.zferry.layout.Field;
import io.zferry.layout.Storage;
import java.util.Arrays;
import java.util.List;

/** The keys of the latest parent records, laid out as they go in front of a child record. */
final class CarriedKeys {
  private final List<Carry> carries;
  private final byte[] bytes;
  private final byte space;

  CarriedKeys(List<Carry> carries, CodePage page) {
    this.carries = carries;
    bytes = new byte[carries.stream().mapToInt(carry -> 1 - carry.offset()).max().orElse(0)];
    space = page.space()[0];
  }

  byte[] bytes() {
    return bytes;
  }

  /** Whether a record of this table depends on no record before it. */
  boolean isOutermost(int table) {
    return carries.isEmpty() || carries.get(0).table() == table;
  }

  boolean isParent(int table) {
    return carries.stream().anyMatch(carry -> carry.table() == table);
  }

  /** Notes a record. A parent brings its own keys, and ends those of the parents inside it. */
  void see(int table, byte[] data, int start, int length) {
    // A record of unknown type may be a damaged parent, whose children are not the last one's.
    boolean inside = table == Router.NO_TABLE;
    for (Carry carry : carries) {
      int at = bytes.length + carry.offset();
      if (carry.table() == table) {
        Field key = carry.source();
        int present = Math.max(0, Math.min(key.length(), length - key.offset()));
        Arrays.fill(bytes, at, at + key.length(), space);
        System.arraycopy(data, start + Math.min(length, key.offset()), bytes, at, present);
        bytes[at - 1] =
            (byte) (present == key.length() || key.storage() instanceof Storage.Text ? 1 : 0);
        inside = true;
      } else if (inside) {
        bytes[at - 1] = 0;
      }
    }
  }
}

package io.zferry.zos.ship;

import io.zferry.error.Reason;
import io.zferry.error.ZferryException;
import io.zferry.layout.DatasetLayout;
import io.zferry.masking.RecordMasker;
import io.zferry.masking.StatedCounts;
import io.zferry.options.ReadOption;
import io.zferry.options.ReadOptions;
import io.zferry.overrides.DescribedRdw;
import io.zferry.overrides.LengthField;
import io.zferry.zos.host.HostDataset;
import io.zferry.zos.host.Records;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Gives a dataset's records with their private fields overwritten, or stops at one that it cannot
 * mask.
 */
final class MaskedRecords implements Records {
  private final HostDataset clear;
  private final RecordMasker masker;
  private final int headers;
  private final StatedCounts counts;
  private final @Nullable DescribedRdw suspect;

  /** The record behind its RDW, where the copybook counts its offsets from that. */
  private final @Nullable ByteBuffer withRdw;

  /** A ring of the records that are read ahead, since only the end shows which are trailers. */
  private final byte[][] ahead;

  private final int[] lengths;
  private long taken;
  private long given;
  private boolean ended;

  MaskedRecords(HostDataset clear, DatasetLayout layout, ReadOptions options, RecordMasker masker) {
    withRdw =
        options.has(ReadOption.KEEP_RDW)
            ? ByteBuffer.allocate(LengthField.RDW + clear.record().length)
            : null;
    suspect = clear.isFixed() ? null : DescribedRdw.of(layout, options).orElse(null);
    this.clear = clear;
    this.masker = masker;
    headers = layout.header().records();
    counts = new StatedCounts(layout);
    ahead = new byte[layout.trailer().records() + 1][0];
    lengths = new int[ahead.length];
  }

  @Override
  public int read(byte[] record) {
    int length = ahead.length == 1 ? copyNext(record) : copyFromRing(record);
    if (length < 0) {
      counts
          .wrongFor(given)
          .ifPresent(
              field -> {
                throw ZferryException.data(
                    "%s has %,d records, which is not what %s states. Is it complete? A record of data may stand in place of its header or trailer, so nothing was shipped.",
                    clear.dd(), given, field.name().cobol());
              });
      return length;
    }
    RecordMasker.Role role =
        ++given <= headers
            ? RecordMasker.Role.HEADER
            : ended ? RecordMasker.Role.TRAILER : RecordMasker.Role.DATA;
    if (suspect != null
        && given == headers + 1L
        && role == RecordMasker.Role.DATA
        && suspect.fits(record, length)) {
      throw suspect.refusal(clear.dd().toString());
    }
    if (withRdw == null) {
      mask(role, record, length);
    } else {
      int whole = LengthField.RDW + length;
      mask(role, withRdw.clear().putInt(whole << Short.SIZE).put(record, 0, length).array(), whole);
      withRdw.get(LengthField.RDW, record, 0, length);
    }
    return length;
  }

  private void mask(RecordMasker.Role role, byte[] record, int length) {
    if (role != RecordMasker.Role.DATA) {
      counts.read(role == RecordMasker.Role.HEADER, record, length);
    }
    Reason refusal = masker.mask(role, record, 0, length);
    if (refusal != null) {
      throw ZferryException.data(
          "%s, record %d cannot be masked: %s A private field could be anywhere in it, so nothing was shipped. Correct the record or the copybook.",
          clear.dd(), given, refusal.message());
    }
  }

  private int copyNext(byte[] record) {
    int length = clear.next();
    System.arraycopy(clear.record(), 0, record, 0, Math.max(0, length));
    return length;
  }

  private int copyFromRing(byte[] record) {
    while (!ended && taken - given < ahead.length) {
      int length = clear.next();
      ended = length < 0;
      if (!ended) {
        int slot = (int) (taken++ % ahead.length);
        ahead[slot] = ahead[slot].length < length ? new byte[length] : ahead[slot];
        lengths[slot] = length;
        System.arraycopy(clear.record(), 0, ahead[slot], 0, length);
      }
    }
    if (given == taken) {
      return -1;
    }
    int slot = (int) (given % ahead.length);
    System.arraycopy(ahead[slot], 0, record, 0, lengths[slot]);
    return lengths[slot];
  }

  /** The dataset's opener closes it. */
  @Override
  public void close() {}
}

package io.zferry.zos.ship;

import io.zferry.error.ZferryException;
import io.zferry.layout.DatasetLayout;
import io.zferry.masking.MaskKey;
import io.zferry.masking.Masked;
import io.zferry.masking.Masking;
import io.zferry.masking.RecordMasker;
import io.zferry.options.Framing;
import io.zferry.options.ReadOption;
import io.zferry.options.ReadOptions;
import io.zferry.zos.host.Dd;
import io.zferry.zos.host.HostDataset;
import io.zferry.zos.host.SmallDataset;

/** The omitted and masked fields of a dataset, which are overwritten before it leaves the host. */
final class HostMasking {
  private final DatasetLayout layout;
  private final ReadOptions options;

  /** Checks the masks, and reads the key if there are tokens to make. */
  HostMasking(DatasetLayout declared, ReadOptions given) {
    if (declared.delimited() != null) {
      throw ZferryException.setup(
          "%s and %s cannot overwrite the values of delimited records on the host. Leave those columns out of the unload, or unload in the default format. Nothing was shipped.",
          ReadOption.OMIT, ReadOption.MASK);
    }
    layout = Masking.checked(declared, given);
    options = Masking.keyed(layout, given, () -> key(given));
  }

  private static MaskKey key(ReadOptions options) {
    if (options.get(ReadOption.MASK_KEY).isPresent()) {
      return MaskKey.read(options);
    }
    Dd dd =
        Dd.find("MASKKEY")
            .orElseThrow(
                () ->
                    ZferryException.setup(
                        "A token needs a key. Code DD MASKKEY, or %s.", ReadOption.MASK_KEY));
    return MaskKey.parse(SmallDataset.of(dd).bytes(), dd.toString());
  }

  /** The reading options of the masked records. They say what was done, and name no key. */
  ReadOptions shippedOptions() {
    return Masked.by(layout, options).recordedIn(options);
  }

  /** The same dataset, with every record masked as it is read. */
  HostDataset apply(HostDataset clear, Framing framing) {
    RecordMasker masker =
        new RecordMasker(
            layout, options, framing == Framing.FIXED, RecordMasker.Work.SHIP, Masked.NOTHING);
    return new HostDataset(
        clear.dd(),
        clear.recfm(),
        clear.lrecl(),
        new MaskedRecords(clear, layout, options, masker));
  }
}

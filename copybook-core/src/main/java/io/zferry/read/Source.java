package io.zferry.read;

import io.zferry.error.Message;
import io.zferry.options.Framing;
import java.io.Serializable;

/**
 * A dataset whose framing is known.
 *
 * @param advice what a look at its first bytes suggests if it turns out not to decode, or empty
 */
public record Source(Dataset dataset, Framing framing, Message advice) implements Serializable {
  public Source(Dataset dataset, Framing framing) {
    this(dataset, framing, Message.EMPTY);
  }

  public String name() {
    return dataset.name();
  }
}

package io.zferry.read;

import io.zferry.decode.Reject;
import io.zferry.error.Message;
import io.zferry.error.ZferryException;
import io.zferry.options.ReadOption;
import io.zferry.options.RejectLimit;

/** Words the faults of data. */
public final class Messages {
  private Messages() {}

  /** A fault with its file, and any advice that the file's first bytes gave. */
  public static Message of(Source source, Reject reject) {
    return Message.of(
        "%s, %s%s%s",
        source.name(), reject.describe(), source.advice().isEmpty() ? "" : "\n", source.advice());
  }

  /**
   * The failure of a run with too many rejects.
   *
   * @param share how many of how many, where the whole input was read
   */
  static ZferryException tooManyRejects(Message first, RejectLimit limit, String share) {
    return ZferryException.data(
        limit.amount().signum() == 0
            ? Message.of(
                "%s\nIs this the right copybook? To see the bytes, use: zferry show --format hex. To write bad records to a rejects file and continue, set %s.",
                first, ReadOption.MAX_REJECTS)
            : Message.of(
                "too many rejects: %srecords are bad, more than %s allows. The first:\n%s",
                share, ReadOption.MAX_REJECTS.with(limit), first));
  }
}

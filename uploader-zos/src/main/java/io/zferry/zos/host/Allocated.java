package io.zferry.zos.host;

import com.ibm.jzos.RcException;
import com.ibm.jzos.ZFile;
import io.zferry.error.ZferryException;
import java.util.Locale;
import java.util.regex.Pattern;

/** A dynamically allocated DD. Closing it frees the DD. */
public record Allocated(Dd dd) implements AutoCloseable {
  private static final Pattern NAME =
      Pattern.compile("[-A-Z0-9$#@.]{1,44}(\\(([A-Z0-9$#@]{1,8}|[-+]\\d{1,3})\\))?");

  /** The DISP of the allocation. */
  public enum Disposition {
    SHR,
    OLD,
    MOD
  }

  public static Allocated of(String dataset, Disposition disposition) {
    String name = dataset.toUpperCase(Locale.ROOT).replaceFirst("^//", "").replace("'", "");
    if (!NAME.matcher(name).matches()) {
      throw ZferryException.setup("\"" + dataset + "\" is not the name of a dataset.");
    }
    try {
      String dd = ZFile.allocDummyDDName();
      ZFile.bpxwdyn("alloc fi(" + dd + ") da(" + name + ") " + disposition + " reuse msg(2)");
      return new Allocated(Dd.require(dd, name));
    } catch (RcException failed) {
      throw ZferryException.setup(name + " cannot be allocated: " + failed.getMessage());
    }
  }

  @Override
  public void close() {
    try {
      ZFile.bpxwdyn("free fi(" + dd.name() + ") msg(2)");
    } catch (RcException ignored) {
      // BPXWDYN has written its message to SYSOUT, and the end of the step frees the DD.
    }
  }
}

package io.zferry.zos.host;

import com.ibm.jzos.JFCB;
import com.ibm.jzos.RcException;
import com.ibm.jzos.ZFile;
import com.ibm.jzos.ZFileException;
import io.zferry.error.ZferryException;
import java.util.Optional;

/**
 * A DD statement of this step.
 *
 * @param dataset the dataset's name, with any member in brackets. A generation has its absolute
 *     name, and a concatenation has the name of its first dataset
 */
public record Dd(String name, String dataset) {
  /** Finds a DD without opening it. A DUMMY counts as missing. */
  public static Optional<Dd> find(String name) {
    if (!exists(name)) {
      return Optional.empty();
    }
    JFCB block = controlBlock(name);
    String dataset = block.getJfcbdsnm().strip();
    String member = block.getJfcbelnm().strip();
    return dataset.equals("NULLFILE")
        ? Optional.empty()
        : Optional.of(
            new Dd(name, member.matches("[A-Z$#@].*") ? dataset + "(" + member + ")" : dataset));
  }

  public static Dd require(String name, String purpose) {
    return find(name)
        .orElseThrow(
            () ->
                ZferryException.setup(
                    "DD %s is missing or DUMMY. It must name %s.", name, purpose));
  }

  /** Whether the step has this DD, which may be DUMMY. */
  public static boolean exists(String name) {
    try {
      return ZFile.ddExists(name);
    } catch (ZFileException failed) {
      throw unusable(name, failed);
    }
  }

  static JFCB controlBlock(String name) {
    try {
      return ZFile.readJFCB(name);
    } catch (ZFileException | RcException failed) {
      throw unusable(name, failed);
    }
  }

  private static ZferryException unusable(String name, Exception cause) {
    return ZferryException.setup("DD %s cannot be used: %s", name, cause.getMessage());
  }

  @Override
  public String toString() {
    return dataset + " (DD " + name + ")";
  }
}

package com.ibm.jzos;

import java.nio.charset.Charset;

/** Facts about the running job, from JOBNAME, JOBID, JOB_STEP, PROC_STEP and JZOS_ENCODING. */
public final class ZUtil {
  private ZUtil() {}

  public static String getCurrentJobname() {
    return Allocation.setting("JOBNAME").orElse("ZFERRY");
  }

  public static String getCurrentJobId() {
    return Allocation.setting("JOBID").orElse("JOB00001");
  }

  public static String getCurrentStepname() {
    return Allocation.setting("JOB_STEP").orElse("STEP1");
  }

  public static String getCurrentProcStepname() {
    return Allocation.setting("PROC_STEP").orElse("");
  }

  /**
   * The locale's code page. Java 17 answers with an EBCDIC page, and Java 21 usually with UTF-8.
   */
  public static String getDefaultPlatformEncoding() {
    return Allocation.setting("JZOS_ENCODING").orElse("UTF-8");
  }

  /** The page in which cards are stored, which is EBCDIC whatever the locale says. */
  static Charset cardPage() {
    String name = getDefaultPlatformEncoding();
    return Charset.forName(name.equals("UTF-8") ? "IBM-1047" : name);
  }
}

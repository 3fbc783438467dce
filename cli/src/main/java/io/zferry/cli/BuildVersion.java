package io.zferry.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Resources;
import java.io.IOException;
import picocli.CommandLine.IVersionProvider;

/** The version that the build wrote into a resource. */
final class BuildVersion implements IVersionProvider {
  @Override
  public String[] getVersion() throws IOException {
    String version =
        Resources.toString(Resources.getResource(BuildVersion.class, "version.txt"), UTF_8);
    return new String[] {"zferry " + version.strip()};
  }
}

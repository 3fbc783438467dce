package io.zferry.files;

import java.io.IOException;

/** Refuses a folder that may not be replaced. It is called when no other run can change it. */
public interface FolderCheck {
  void run() throws IOException;
}

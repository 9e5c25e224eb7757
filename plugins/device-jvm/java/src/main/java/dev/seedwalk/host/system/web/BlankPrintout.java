package dev.seedwalk.host.system.web;

import android.os.Bundle;
import android.os.CancellationSignal;
import android.os.ParcelFileDescriptor;
import android.print.PageRange;
import android.print.PrintAttributes;
import android.print.PrintDocumentAdapter;
import android.print.PrintDocumentInfo;
import dev.seedwalk.host.system.Server;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;

/** Prints any web page as one blank sheet. Apps call it themselves to export a PDF. */
final class BlankPrintout extends PrintDocumentAdapter {
  private static final String PDF =
      """
      %PDF-1.1
      1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj
      2 0 obj<</Type/Pages/Kids[3 0 R]/Count 1>>endobj
      3 0 obj<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]>>endobj
      trailer<</Root 1 0 R>>
      %%EOF
      """;

  @Override
  public void onLayout(
      PrintAttributes old,
      PrintAttributes fresh,
      CancellationSignal signal,
      LayoutResultCallback callback,
      Bundle extras) {
    callback.onLayoutFinished(new PrintDocumentInfo.Builder("page").setPageCount(1).build(), true);
  }

  @Override
  public void onWrite(
      PageRange[] pages,
      ParcelFileDescriptor file,
      CancellationSignal signal,
      WriteResultCallback callback) {
    try {
      new FileOutputStream(file.getFileDescriptor()).write(PDF.getBytes(StandardCharsets.US_ASCII));
      Server.tellLater(app -> callback.onWriteFinished(pages));
    } catch (IOException e) {
      callback.onWriteFailed(e.getMessage());
    }
  }
}

package dev.seedwalk.host.loader;

import dev.seedwalk.host.boot.Patch;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.parsers.SAXParserFactory;
import org.xml.sax.SAXException;
import org.xml.sax.XMLReader;

/** The JDK's XML parsers with the habits of Android's, which never fetch a document's DTD. */
public final class Xml {
  private static final String LOAD_DTD =
      "http://apache.org/xml/features/nonvalidating/load-external-dtd";

  private Xml() {}

  /** Android's parser reports local names unless it is told not to. */
  public static SAXParserFactory newSaxFactory() throws ParserConfigurationException, SAXException {
    SAXParserFactory factory = SAXParserFactory.newDefaultNSInstance();
    factory.setFeature(LOAD_DTD, false);
    return factory;
  }

  public static DocumentBuilderFactory newDocumentFactory() throws ParserConfigurationException {
    DocumentBuilderFactory factory = DocumentBuilderFactory.newDefaultInstance();
    factory.setFeature(LOAD_DTD, false);
    return factory;
  }

  /** Behind {@code android.util.Xml.parse}, whose own parser is native code. */
  @Patch("libcore.util.XmlObjectFactory")
  static XMLReader newXMLReader() throws ParserConfigurationException, SAXException {
    return newSaxFactory().newSAXParser().getXMLReader();
  }
}

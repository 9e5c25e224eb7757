/** Has a raw type, so that javac warns and the build fails. */
final class Careless {
  java.util.List items;
}

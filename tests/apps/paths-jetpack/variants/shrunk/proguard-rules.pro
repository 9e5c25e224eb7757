-keepattributes SourceFile,LineNumberTable
-allowaccessmodification
-repackageclasses
# From the default rules of Android's build tools.
-keepclassmembers public class * extends android.view.View { void set*(***); *** get*(); }
-dontwarn **

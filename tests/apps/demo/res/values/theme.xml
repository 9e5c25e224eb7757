<resources>
  <color name="green">#2E7D32</color>
  <color name="green_dark">#1B5E20</color>
  <color name="green_pale">#DFF0DC</color>
  <color name="paper">#F7FAF5</color>
  <color name="ink">#1C241C</color>
  <color name="ink_soft">#515E51</color>

  <style name="Sprout" parent="android:Theme.Material.Light.DarkActionBar">
    <item name="android:colorPrimary">@color/green</item>
    <item name="android:colorPrimaryDark">@color/green_dark</item>
    <item name="android:colorAccent">@color/green</item>
    <item name="android:windowBackground">@color/paper</item>
  </style>

  <style name="Line" parent="">
    <item name="android:layout_width">match_parent</item>
    <item name="android:layout_height">wrap_content</item>
  </style>
  <style name="Column" parent="">
    <item name="android:layout_width">match_parent</item>
    <item name="android:layout_height">match_parent</item>
    <item name="android:orientation">vertical</item>
  </style>
  <style name="Title" parent="Line">
    <item name="android:fontFamily">sans-serif-medium</item>
    <item name="android:textColor">@color/ink</item>
    <item name="android:textSize">17sp</item>
  </style>
  <style name="Body" parent="Line">
    <item name="android:textColor">@color/ink_soft</item>
    <item name="android:textSize">14sp</item>
  </style>
  <style name="Label" parent="Body">
    <item name="android:layout_marginTop">20dp</item>
    <item name="android:paddingStart">4dp</item>
    <item name="android:textColor">@color/green_dark</item>
  </style>
  <style name="Field" parent="Line">
    <item name="android:minHeight">48dp</item>
  </style>
  <style name="Card" parent="Line">
    <item name="android:background">@drawable/card</item>
    <item name="android:layout_marginBottom">12dp</item>
    <item name="android:orientation">vertical</item>
    <item name="android:padding">16dp</item>
  </style>
  <style name="Filled" parent="android:Widget.Material.Button.Colored">
    <item name="android:layout_width">match_parent</item>
    <item name="android:layout_height">56dp</item>
  </style>
  <style name="Flat" parent="android:Widget.Material.Button.Borderless.Colored">
    <item name="android:layout_width">0dp</item>
    <item name="android:layout_height">56dp</item>
    <item name="android:layout_weight">1</item>
  </style>
  <style name="Tab" parent="Flat">
    <item name="android:background">@drawable/tab</item>
    <item name="android:textColor">@color/green_dark</item>
  </style>
</resources>

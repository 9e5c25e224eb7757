<resources>
  <string name="size">Tablet</string>
</resources>

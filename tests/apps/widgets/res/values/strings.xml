<resources>
  <string name="size">Phone</string>
</resources>

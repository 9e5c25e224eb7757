<resources>
  <string name="greeting">Good morning</string>
</resources>

<resources>
  <string name="greeting">Bonjour</string>
</resources>

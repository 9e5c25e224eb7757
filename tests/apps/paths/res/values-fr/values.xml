<resources>
  <string name="paths">Chemins</string>
</resources>

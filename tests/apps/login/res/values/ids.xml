<resources>
  <item type="id" name="email" />
  <item type="id" name="password" />
</resources>
